; The per-user installer. build_windows.py defines NAME, VERSION, WORK, OUTPUT and COMPRESSOR.
Target amd64-unicode
SetCompressor /SOLID ${COMPRESSOR}
ManifestDPIAware true
RequestExecutionLevel user
Name "${NAME}"
BrandingText "${NAME} ${VERSION}"
OutFile "${OUTPUT}"

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define FOLDER "$LOCALAPPDATA\Programs\${NAME}"
!define PROGRAM "$INSTDIR\${NAME}.exe"
!define COMMAND "$INSTDIR\bin\descent-explorer.exe"
!define CLASSES "Software\Classes"
!define LECTURE "DescentExplorer.Lecture"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\DescentExplorer"

!define MUI_ICON "${WORK}/app.ico"
!define MUI_UNICON "${WORK}/app.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${WORK}/welcome.bmp"
!define MUI_WELCOMEPAGE_TEXT "This installs ${NAME} ${VERSION} for you alone, and needs no \
  administrator.$\r$\n$\r$\nIt adds a Start menu entry, opens .descent lectures on a double click, \
  and puts the command descent-explorer on your PATH."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be opened for writing, and its files cannot be replaced.
!macro WaitUntilClosed FILE
  ${DoWhile} ${FileExists} "${FILE}"
    ClearErrors
    FileOpen $0 "${FILE}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Close ${NAME} first." /SD IDCANCEL IDRETRY +2
    Abort
  ${Loop}
!macroend

!macro RequireClosed
  !insertmacro WaitUntilClosed "${PROGRAM}"
  !insertmacro WaitUntilClosed "${COMMAND}"
!macroend

; By name, so that whatever the user saved beside them stays.
!macro RemoveFiles
  RMDir /r "$INSTDIR\python"
  RMDir /r "$INSTDIR\licences"
  Delete "${PROGRAM}"
  Delete "${COMMAND}"
  RMDir "$INSTDIR\bin"
!macroend

!macro EditPath ACTION
  nsExec::ExecToLog '"$INSTDIR\python\python.exe" "$INSTDIR\python\search_path.py" \
    ${ACTION} "$INSTDIR\bin"'
  Pop $0
  ${If} $0 != 0
    MessageBox MB_ICONEXCLAMATION "Your PATH could not be changed; ${ACTION} $INSTDIR\bin yourself." \
      /SD IDOK
  ${EndIf}
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "${NAME} needs Windows 10 or newer." /SD IDOK
    Abort
  ${EndIf}
  ; The folder is not a choice, since RemoveFiles must never meet another program's "python".
  StrCpy $INSTDIR "${FOLDER}"
FunctionEnd

Function un.onInit
  StrCpy $INSTDIR "${FOLDER}"
FunctionEnd

Section
  !insertmacro RequireClosed
  !insertmacro RemoveFiles
  SetOutPath "$INSTDIR"
  File /r "${WORK}/files/*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"

  SetOutPath "$DOCUMENTS" ; the folder in which the shortcut starts the app
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"
  !insertmacro EditPath add

  WriteRegStr HKCU "${CLASSES}\.descent" "" "${LECTURE}"
  WriteRegStr HKCU "${CLASSES}\${LECTURE}" "" "${NAME} lecture"
  WriteRegStr HKCU "${CLASSES}\${LECTURE}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\${LECTURE}\shell\open\command" "" '"${PROGRAM}" "%1"'
  ${RefreshShellIcons}

  WriteRegStr HKCU "${UNINSTALL}" DisplayName "${NAME}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "${PROGRAM},0"
  WriteRegStr HKCU "${UNINSTALL}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${UNINSTALL}" EstimatedSize $0
SectionEnd

; Preferences and the copies of unsaved lectures are the user's, and stay.
Section Uninstall
  !insertmacro RequireClosed
  !insertmacro EditPath remove
  !insertmacro RemoveFiles
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${NAME}.lnk"

  ReadRegStr $0 HKCU "${CLASSES}\.descent" ""
  ${If} $0 == "${LECTURE}"
    DeleteRegKey HKCU "${CLASSES}\.descent"
  ${EndIf}
  DeleteRegKey HKCU "${CLASSES}\${LECTURE}"
  DeleteRegKey HKCU "${UNINSTALL}"
  ${RefreshShellIcons}
SectionEnd
